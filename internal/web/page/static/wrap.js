// Breaks text into lines, which SVG does not do by itself.

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));

/** @param {string} text @param {string} font */
export function widthOf(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** Breaks after a space, a hyphen or a dot where it can. @param {string} text @param {string} font @param {number} room */
export function wrap(text, font, room) {
  if (widthOf(text, font) <= room) return [text];
  const pieces = text.split(/(?<=[ .-])/).flatMap((word) => (widthOf(word, font) <= room ? [word] : [...word]));
  const lines = [''];
  for (const piece of pieces) {
    if (widthOf((lines.at(-1) + piece).trimEnd(), font) > room) lines.push('');
    lines[lines.length - 1] += piece;
  }
  return lines;
}
