// A game's own renderer, from the server.

// Gives null if the game has no renderer, or a broken one: the generic table will do.
export async function loadRenderer(game) {
  if (!game?.renderer) return null;
  try {
    return await import(new URL(`api/games/${game.name}/renderer.js`, document.baseURI));
  } catch (error) {
    console.error(error);
    return null;
  }
}
