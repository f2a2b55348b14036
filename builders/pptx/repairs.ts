import type { Parts } from './part-collector.js';
import { THEME } from './theme.js';
import { patch } from './xml.js';

const TYPES = '[Content_Types].xml';

/** Takes the clock out of the package, and makes its list of parts true. Call it before the theme is changed. */
export function repairPackage(parts: Parts): void {
  patch(parts, 'docProps/core.xml', /<dcterms:created .*<\/dcterms:modified>/s, '');

  // The notes master needs a theme of its own, which also keeps printed notes black on white.
  parts.set('ppt/theme/theme2.xml', String(parts.get(THEME)));
  patch(parts, 'ppt/notesMasters/_rels/notesMaster1.xml.rels', 'theme1.xml', 'theme2.xml');
  const themeType = 'application/vnd.openxmlformats-officedocument.theme+xml';
  patch(parts, TYPES, '</Types>', `<Override PartName="/ppt/theme/theme2.xml" ContentType="${themeType}"/></Types>`);

  const listed = String(parts.get(TYPES));
  parts.set(
    TYPES,
    listed.replace(/<Override PartName="\/([^"]+)"[^>]*>/g, (entry, name) => (parts.has(name) ? entry : '')),
  );
}
