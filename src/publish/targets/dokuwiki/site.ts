import type { Run } from '../../../core/index.js';
import type { CrossLinks } from '../cross-links.js';
import type { Api } from './api.js';

/** What the documents of one target share. */
export interface Site {
  run: Run;
  api: Api;
  links: CrossLinks;
  /** True only where the wiki's own list of users shows that nobody has this login. */
  isNobodys(login: string): Promise<boolean>;
  /** The page's id, if the address is one that `links` gave. */
  pageAt(url: string): string | undefined;
}
