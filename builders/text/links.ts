/** The address in the form that a package can store, or nothing. One that is no URI makes PowerPoint repair the file. */
export function linkTarget(address: string): string | undefined {
  if (!/^(?:https?|mailto):/i.test(address) || !URL.canParse(address)) return undefined;
  return new URL(address).href.replace(/%(?![\da-f]{2})|[ "<>\\^`{|}]/gi, encodeURIComponent);
}
