/** The host that a URL leads to, as a browser would read it. Undefined if it has none. */
export function hostOf(url: string): string | undefined {
  const absolute = /^\s*[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i.test(url) ? url : `http://${url}`;
  if (!URL.canParse(absolute)) return undefined;
  return new URL(absolute).hostname.toLowerCase().replace(/\.+$/, "") || undefined;
}

/** A host, `*.host` or `*` in the form that `hostOf` gives. Undefined if the text is none of them. */
export function normalizeDomain(text: string): string | undefined {
  const domain = text.trim();
  if (!/^(?:\[[\da-f:.]+\]|[^\s/:@?#,\\]+)$/i.test(domain)) return undefined;
  return hostOf(`http://${domain}`);
}
