/** Whether the author of a faulty URL has already written it in full, so that asking for that would not help. */
export const looksAbsolute = (url: string): boolean => /^\s*[a-z][a-z0-9+.-]*:\/\//i.test(url);
