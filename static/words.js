// Fills the {placeholders} of a translated string.
export const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const $ = (id) => document.getElementById(id);
