import { readFileSync } from 'node:fs';
import { digest, packagePath } from '../../core/index.js';
import { DIAGRAM_SCRIPT } from './diagrams.js';
import { STYLE } from './style.js';
import { TEXT_STYLE } from './text-style.js';

interface Asset {
  /** It holds a hash of the content, so a browser may keep the asset for good. */
  path: string;
  type: string;
  body: string | Uint8Array;
}

const SOURCES = {
  'style.css': () => STYLE + TEXT_STYLE,
  'diagrams.js': () => DIAGRAM_SCRIPT,
  'mermaid.js': () => readFileSync(packagePath('dist', 'assets', 'mermaid.js')),
};

export type AssetName = keyof typeof SOURCES;

const loaded: Partial<Record<AssetName, Asset>> = {};

export function asset(name: AssetName): Asset {
  if (!loaded[name]) {
    const body = SOURCES[name]();
    const type = `text/${name.endsWith('.css') ? 'css' : 'javascript'}; charset=utf-8`;
    loaded[name] = { path: `/assets/${digest(body).slice(0, 12)}/${name}`, type, body };
  }
  return loaded[name];
}

export function assetAt(path: string): Asset | undefined {
  const name = /^\/assets\/\w+\/(.+)$/.exec(path)?.[1] ?? '';
  const found = Object.hasOwn(SOURCES, name) ? asset(name as AssetName) : undefined;
  return found?.path === path ? found : undefined;
}
