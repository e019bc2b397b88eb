/** One element of a page, with what is needed to recognise it after a redesign. */
export interface PageElement {
  tag: string;
  /** Index of the parent in the snapshot, or -1. */
  parent: number;
  /** Steps from the document: `tag:n` is the n-th child with that tag, and `#shadow` enters a shadow root. */
  path: string;
  attributes: Record<string, string>;
  /** Its whole text with white space folded, cut to a fixed length. */
  text: string;
  /** Its label, or else the text just before it. */
  label: string;
  /** The value of a form control. */
  value?: string;
  visible: boolean;
}

/** One frame at one moment. */
export interface PageSnapshot {
  url: string;
  elements: PageElement[];
}

/** The elements that an assertion or a read resolved to, as indexes into one of the run's snapshots. */
export interface Sighting {
  snapshot: number;
  elements: number[];
}
