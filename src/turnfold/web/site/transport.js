// Sends to the worker what the client would send to a server. All else goes where it went before.

import { request } from "./requests.js";
import { TableSocket } from "./socket.js";

const API = new URL("../api/", import.meta.url);
const { fetch: realFetch, WebSocket: RealSocket } = globalThis;

// What follows `api/`, or null if the address is not one of the API's.
function pathOf(url) {
  const isOurs = url.host === API.host && url.pathname.startsWith(API.pathname);
  return isOurs && !url.pathname.endsWith(".js") ? url.pathname.slice(API.pathname.length) : null;
}

globalThis.fetch = async (resource, options) => {
  const url = new URL(resource.url ?? resource, location.href);
  const path = pathOf(url);
  if (path === null) return realFetch(resource, options);
  const sent = new Request(resource, options);
  return request({
    method: sent.method,
    path,
    query: Object.fromEntries(url.searchParams),
    body: await sent.text(),
  });
};

globalThis.WebSocket = new Proxy(RealSocket, {
  construct(Socket, [address, ...rest]) {
    const id = pathOf(new URL(address, location.href))?.match(/^matches\/([^/]+)\/live$/)?.[1];
    return id ? new TableSocket(id) : new Socket(address, ...rest);
  },
});
