// Writes the API's manifests as YAML, which is how people read and keep them.

// A word that YAML could take for a number, a date, a boolean or null is quoted.
const PLAIN = /^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][\w./-]*$/i;

/** @param {unknown} value @returns {value is object} */
const isBlock = (value) => typeof value === 'object' && value !== null && Object.keys(value).length > 0;

/** @param {unknown} value @returns {string[]} */
function lines(value) {
  if (!isBlock(value)) return [typeof value === 'string' && PLAIN.test(value) ? value : JSON.stringify(value)];
  if (Array.isArray(value)) return value.flatMap((item) => lines(item).map((line, i) => (i ? '  ' : '- ') + line));
  return Object.entries(value).flatMap(([key, item]) =>
    (isBlock(item) ? [`${key}:`, ...lines(item).map((line) => `  ${line}`)] : [`${key}: ${lines(item)[0]}`]));
}

/** @param {unknown[]} documents */
export const toYAML = (documents) => documents.map((document) => `${lines(document).join('\n')}\n`).join('---\n');
