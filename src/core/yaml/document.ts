import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import { invalid } from '../problem.js';

export interface ParsedYaml {
  document: Document;
  /** Every scalar is text, and a key with no value is null. */
  values: unknown;
  /** The line of that key, or of the nearest enclosing one. */
  lineOf(path: readonly (string | number)[]): number;
}

const HINTS: Record<string, string> = {
  DUPLICATE_KEY: 'a key appears twice',
  TAB_AS_INDENT: 'it is indented with a tab',
  BAD_INDENT: 'the indentation is uneven, or a bracket is left open',
  MISSING_CHAR: 'a quote, colon or comma is missing',
  BLOCK_AS_IMPLICIT_KEY: 'a value holds ": " without quotes, or the indentation is uneven',
  BAD_SCALAR_START: 'a value that starts with a sign such as @ needs quotes',
  MULTIPLE_DOCS: 'there is a second document after ---',
};

/** Parses YAML that starts at `firstLine` of the file `name`. An error never quotes the text, which may hold a secret. */
export function parseYaml(text: string, name: string, firstLine = 1): ParsedYaml {
  const lines = new LineCounter();
  const lineAt = (offset: number): number => lines.linePos(offset).line + firstLine - 1;
  const document = parseDocument(text, {
    schema: 'failsafe',
    customTags: ['null'],
    lineCounter: lines,
    // With 'silent', a second document is dropped without an error.
    logLevel: 'error',
  });
  // A closing --- with nothing after it hides no setting.
  document.errors = document.errors.filter(
    ({ code, pos }) => code !== 'MULTIPLE_DOCS' || /^(?!(?:---)?[ \t]*(?:#|$))/m.test(text.slice(pos[0])),
  );
  const [error] = document.errors;
  if (error) {
    throw invalid(
      `${name}, line ${lineAt(error.pos[0])}: this is not valid YAML${HINTS[error.code] ? `: ${HINTS[error.code]}` : ''}.`,
      'Correct that line. Quote a value that holds ${…} or any of : # [ ] { } @',
    );
  }

  function lineOf(path: readonly (string | number)[]): number {
    if (path.length === 0) return firstLine;
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
      : document.getIn(path, true);
    return isNode(node) && node.range ? lineAt(node.range[0]) : lineOf(path.slice(0, -1));
  }

  try {
    return { document, values: document.toJS(), lineOf };
  } catch {
    throw invalid(`${name} has a YAML alias that cannot be expanded.`, 'Quote any value that starts with *.');
  }
}
