export { removeComments } from './comments.js';
export { splitFrontMatter } from './front-matter.js';
export { firstHeading, isLocal, plainText, referenceKey, referencesOf } from './outline.js';
export { createParser, documentParser, type MarkdownIt, type Token } from './parser.js';
