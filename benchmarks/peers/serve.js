// A boardgame.io server with its default storage, which is in memory, on a free loopback port.
const { Server } = require("boardgame.io/server");
const { Higher } = require("./higher.js");

Server({ games: [Higher], origins: false })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(`Serving on http://127.0.0.1:${appServer.address().port}/`));
