// A game's pictures: the <svg id="..."> elements inside its renderer's .svg file.

// Gives art(id, label), which makes a copy of a picture, or null if there is none of that id.
// A picture with no label is decoration, and a screen reader passes over it.
export function artOf(renderer) {
  const source = renderer?.turnfoldFiles?.svg;
  const sheet = source ? new DOMParser().parseFromString(source, "image/svg+xml") : null;

  return (id, label) => {
    const picture = sheet?.getElementById(id)?.cloneNode(true);
    if (!picture) return null;
    picture.removeAttribute("id");
    picture.classList.add("art");
    picture.setAttribute("role", "img");
    picture.setAttribute(label ? "aria-label" : "aria-hidden", label ?? "true");
    return picture;
  };
}
