import type { Event } from "./crispy-critters";

export function caption(event: Event): string | null {
  if (event.type !== "card_drawn") return null;
  return typeof event.card === "string" ? event.card.toUpperCase() : "A hidden card";
}
