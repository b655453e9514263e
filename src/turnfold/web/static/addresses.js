// The page's own addresses. All rides after the #, which a browser never sends.

export const link = (parts) =>
  `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value || value === 0))}`;

export const partsOfAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
