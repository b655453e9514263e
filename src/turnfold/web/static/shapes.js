// Reads a game's `shape`, whose keys web/view_shape.py lists. With none, every value is plain.

export function readShapes(description) {
  const records = description?.records ?? [];

  // Of a union, the member that this value is.
  function narrow(shape = {}, value) {
    if (shape.either) return { card: shape.card, ...narrow(shape.either[jsonType(value)], value) };
    return shape.tags ? { ...shape, ...own(shape.tags, value?.type) } : shape;
  }

  // The [key, value, shape] of each item of a list, entry of a dict or field of a record.
  function partsOf(value, shape) {
    const shapeAt = (key) =>
      shape.items ?? shape.values ?? own(shape.row ?? records[shape.record] ?? {}, key);
    const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
    return entries.map(([key, part]) => [key, part, narrow(shapeAt(key), part)]);
  }

  return { partsOf, fieldsOf: (view) => partsOf(view, { record: 0 }) };
}

const jsonType = (value) => (Array.isArray(value) ? "array" : typeof value);

const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
