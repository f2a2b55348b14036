/** The text of a page or of the document's properties, or the bytes of an attachment. */
export interface Found {
  name: string;
  content: string | Uint8Array;
}

/** What the reading thread sends: everything it finds, and last whether it reached the end. */
export type Reply = Found | { failure: string | undefined };

export function damagedPdf(): Error {
  return new Error('it is a damaged or incomplete PDF');
}
