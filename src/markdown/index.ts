export { removeComments } from './comments.js';
export { splitFrontMatter } from './front-matter.js';
export { firstHeading, plainText } from './outline.js';
export { createParser, documentParser, type MarkdownIt, type Token } from './parser.js';
export { isLocal, referenceKey, referencesOf } from './references.js';
