// The page's own words. Their English is their key in the catalog page.po.

let translations = {};

export function useWords(words) {
  translations = words;
}

export function t(english, values = {}) {
  return (translations[english] ?? english).replace(/\{(\w+)\}/g, (blank, name) => values[name] ?? blank);
}
