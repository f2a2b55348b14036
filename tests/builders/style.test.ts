import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { buildDeck, bullets, THEME_NAMES } from '../../builders/index.js';
import { GALLERY, png } from './gallery.js';
import { openDeck } from './slides.js';
import { schemaErrors } from './validate.js';

const logo = { data: png(60, 20), alt: 'Our logo' };
const open = async (options) => openDeck((await buildDeck({ slides: GALLERY, ...options })).bytes);

test('every layout passes the OOXML validator, with a footer, a logo and fonts of your own', async () => {
  const style = {
    logo,
    colours: { accent: '#b4432b' },
    fonts: { body: 'A & "B"', code: '<C>', eastAsian: '나눔고딕' },
  };
  const { bytes } = await buildDeck({ slides: GALLERY, footer: '정산팀 <&>', style });
  expect(await schemaErrors(bytes)).toEqual([]);

  const slide = strToU8(openDeck(bytes).slides[0].xml.replace(/ sz="\d+"/, ' sz="large"'));
  expect(await schemaErrors(zipSync({ ...unzipSync(bytes), 'ppt/slides/slide1.xml': slide }))).toHaveLength(1);
}, 30_000);

test.each(THEME_NAMES)('in the %s theme no text is under the floor and no colour is literal', async (theme) => {
  const { slides } = await open({ theme, footer: 'Review', minFont: 24 });
  expect(Math.min(...slides.flatMap(({ sizes }) => sizes))).toBe(24);
  expect(slides.filter(({ xml }) => xml.includes('srgbClr'))).toEqual([]);
  expect(slides.slice(2).map(({ lines }) => lines.at(-1))).toEqual(slides.slice(2).map(() => 'Review'));
});

test('a footer too long for its line is refused', async () => {
  await expect(open({ footer: 'word '.repeat(40) })).rejects.toThrow('footer does not fit');
});

test('your colours, fonts and logo go into the theme and the layouts', async () => {
  const { parts } = await open({ style: { logo, colours: { accent: '#b4432b' }, fonts: { heading: 'Georgia' } } });
  expect(parts['ppt/theme/theme1.xml']).toContain('<a:accent1><a:srgbClr val="B4432B"/>');
  expect(parts['ppt/theme/theme1.xml']).toContain('<a:majorFont><a:latin typeface="Georgia"/>');
  expect(parts['ppt/slideLayouts/slideLayout4.xml']).toContain('descr="Our logo"');
  await expect(open({ style: { logo: { data: Buffer.from('no'), alt: '' } } })).rejects.toThrow('The logo is not');
});

test('colours that cannot be read are refused, and those left out follow the ones given', async () => {
  const paint = (colours) => open({ style: { colours } });
  await expect(paint({ text: 'CCCCCC' })).rejects.toThrow('"text" cannot be read on "background"');
  await expect(paint({ accent: 'FFEE00' })).rejects.toThrow('"accent" cannot be read');
  await expect(paint({ accent: 'red' })).rejects.toThrow('"accent" cannot be used');
  await expect(paint({ acent: '000000' })).rejects.toThrow('"acent" cannot be used');
  const { parts } = await paint({ background: '000000', text: 'FFFFFF', accent: 'FFEE00', cover: 'FFEE00' });
  expect(parts['ppt/theme/theme1.xml']).toContain('<a:lt2><a:srgbClr val="0F0F0F"/>');
});

test('a font of your own is given more room, and a deck built at the same time is not', async () => {
  const slides = [
    { title: 'Topic', blocks: bullets(Array(40).fill('nine small words will fill this line '.repeat(5))) },
  ];
  const usual = await buildDeck({ slides });
  const [own, alongside] = await Promise.all([
    buildDeck({ slides, style: { fonts: { body: 'Verdana' } } }),
    buildDeck({ slides }),
  ]);
  expect(own.slides).toBeGreaterThan(usual.slides);
  expect(Buffer.compare(alongside.bytes, usual.bytes)).toBe(0);
});
