export { type Source, splitFrontMatter } from './front-matter.js';
export { createParser, type MarkdownIt, type Token } from './parser.js';
