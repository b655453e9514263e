// A game's own renderer, from the server, with the shape that the generic table is drawn by.

// It has no `default` if the game has no renderer, or a broken one: the generic table will do.
export async function loadRenderer(game) {
  const address = game?.renderer && new URL(`api/games/${game.name}/renderer.js`, document.baseURI);
  const module = address && (await import(address).catch(console.error));
  return { ...module, turnfoldShape: game?.shape };
}
