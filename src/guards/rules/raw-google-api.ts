import type { Guard } from '../guard.js';
import { requestsIn } from '../requests.js';

const DRIVE_OR_DOCS = /^[^?#]*\/drive\/v[23]\/|^(?:[a-z]+:\/\/)?[^/]+\/v1\/documents(?:[/?]|$)/i;
const MAIL = /^[^?#]*\/gmail\/v1\//;
const PAGE = /(?:^|\s|:\/\/)(?:docs|drive|mail)\.google\.com\//i;
const MCP_TOOL = /^mcp[_:].*(?:google[_-]?(?:drive|docs|workspace|mail)|(?<![a-z])(?:gdrive|gdocs|gmail))/i;

export const rawGoogleApi: Guard = {
  name: 'raw-google-api',
  accident: 'A hand-made call to Drive or Docs leaves a second copy, or shares a document with the wrong people.',
  effect: 'block',
  overridable: true,
  switchable: true,
  check({ tool, commands }, { settings, env }) {
    const replacement = settings.guards.google_tool;
    const requests = requestsIn(commands, env);
    if (requests.some(({ address, writes }) => writes && DRIVE_OR_DOCS.test(address))) {
      const otherwise = replacement ? `\nFor anything else, see: ${replacement} --help` : '';
      return `This writes to Google Drive or Docs by hand, so nothing checks who can read the result. Run: waybill publish doc FILE --viewers NAMES --to gdocs${otherwise}`;
    }
    if (!replacement) return undefined;
    const reachesGoogle =
      requests.some(({ address }) => [DRIVE_OR_DOCS, MAIL, PAGE].some((shape) => shape.test(address))) ||
      (tool.kind === 'fetch' && PAGE.test(tool.text)) ||
      MCP_TOOL.test(tool.name);
    return reachesGoogle
      ? `The settings name ${replacement} as the way to Google Drive, Docs and Gmail. See: ${replacement} --help`
      : undefined;
  },
};
