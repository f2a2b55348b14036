import { strFromU8, unzipSync } from 'fflate';

const ENTITIES = { lt: '<', gt: '>', amp: '&', quot: '"' };

function textOf(xml) {
  const runs = [...xml.matchAll(/<a:t>([^<]*)<|<a:br>/g)].map(([, text]) => text ?? '\n');
  return runs.join('').replace(/&(\w+);/g, (_, name) => ENTITIES[name]);
}

export function paragraphsOf(xml) {
  return (xml.match(/<a:p>.*?<\/a:p>/gs) ?? []).filter((paragraph) => !paragraph.includes('slidenum'));
}

/** Opens a .pptx with a zip reader that is not ours. */
export function openDeck(bytes) {
  const parts = Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, data]) => [name, strFromU8(data)]));
  const slides = [];
  for (let number = 1; parts[`ppt/slides/slide${number}.xml`]; number++) {
    const xml = parts[`ppt/slides/slide${number}.xml`];
    const title = xml.match(/<p:sp>.*?<\/p:sp>/gs)?.find((shape) => /type="(?:title|ctrTitle)"/.test(shape)) ?? '';
    const rels = parts[`ppt/slides/_rels/slide${number}.xml.rels`];
    slides.push({
      xml,
      rels,
      layout: /<p:cSld name="([^"]*)"/.exec(parts[`ppt/${/slideLayouts\/\w+\.xml/.exec(rels)[0]}`])[1],
      title: textOf(title),
      lines: paragraphsOf(xml.replace(title, '')).map(textOf),
      notes: paragraphsOf(parts[`ppt/notesSlides/notesSlide${number}.xml`] ?? '').map(textOf),
      sizes: [...xml.matchAll(/ sz="(\d+)"/g)].map(([, size]) => size / 100),
    });
  }
  return { parts, slides };
}

export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==',
  'base64',
);

/** In points: the frames of the shapes of that name which have one of their own. */
export function framesOf(xml, name) {
  const shapes = xml.split('<p:cNvPr ').filter((shape) => new RegExp(`^id="\\d+" name="(?:${name}) \\d`).test(shape));
  return shapes.flatMap((shape) => {
    const found = /<a:off x="(-?\d+)" y="(-?\d+)"\/><a:ext cx="(\d+)" cy="(\d+)"/.exec(shape);
    const [x, y, w, h] = found?.slice(1).map((emu) => emu / 12700) ?? [];
    return found ? [{ x, y, w, h }] : [];
  });
}
