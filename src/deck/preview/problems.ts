import { invalid, Problem } from '../../core/index.js';

const INSTALL = {
  LibreOffice: 'apt install libreoffice-impress, or on macOS: brew install --cask libreoffice',
  pdftoppm: 'apt install poppler-utils, or on macOS: brew install poppler',
};

export type Tool = keyof typeof INSTALL;

export function nothingToPreview(): Problem {
  return invalid('No deck was named.', 'Name one: waybill deck preview talk.pptx');
}

export function notPreviewable(file: string): Problem {
  return invalid(`${file} is neither a .pptx nor a Markdown file.`, 'Name a file that ends in .pptx or .md.');
}

export function notAFolder(path: string): Problem {
  return invalid(`${path} is not a folder.`, 'Give -o a folder for the pictures.');
}

export function tooManySlides(slides: number, most: number): Problem {
  return invalid(`The deck has ${slides} slides, and a preview takes up to ${most}.`, 'Split the deck.');
}

export function notInstalled(tool: Tool): Problem {
  const next = `Install it and put it on PATH: ${INSTALL[tool]}`;
  return new Problem({ status: 'failed', message: `A preview needs ${tool}, which was not found.`, next });
}

export function tookTooLong(tool: Tool, seconds: number): Problem {
  const message = `${tool} did not finish in ${seconds} s and was stopped.`;
  return new Problem({ status: 'failed', message, next: 'Give it longer with --timeout SECONDS.' });
}

export function notDrawn(tool: Tool, detail: string): Problem {
  return new Problem({
    status: 'failed',
    message: `${tool} could not draw the deck${detail ? `: ${detail}` : '.'}`,
    next: 'See whether the file opens in LibreOffice Impress, and whether the temporary folder has room.',
  });
}

export function cutShort(file: string): Problem {
  const next = 'Make room on that disk, or name another with TMPDIR, then run the command again.';
  return new Problem({ status: 'failed', message: `pdftoppm could not write all of ${file}.`, next });
}

export function inTheWay(path: string): Problem {
  return new Problem({
    status: 'failed',
    message: `${path} is not a picture as waybill left it, so nothing was replaced.`,
    next: 'Move it away, or name another folder with -o.',
  });
}
