/**
 * The property that holds a string key. Keys that JavaScript would inherit, reorder (digits) or confuse with
 * our own `$` properties get a prefix.
 */
export function propertyOf(key: string): string {
  const initial = key.charCodeAt(0);
  const clashes = initial <= 57 ? initial >= 48 || initial === 36 : key.length > 6 && key in Object.prototype;
  return clashes ? `$_${key}` : key;
}

/** The inverse of `propertyOf`. Gives undefined for the table's own bookkeeping. */
export function keyOf(property: string): string | undefined {
  if (property.charCodeAt(0) !== 36) return property;
  return property.charCodeAt(1) === 95 ? property.slice(2) : undefined;
}
