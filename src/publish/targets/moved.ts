import type { TargetSettings } from '../../core/index.js';
import type { Journal, Target } from '../target.js';

/** What a target's name stands for. */
interface Place {
  provider: string;
  url?: string;
  /** What its server goes by, if it says. */
  names?: string[];
}

/** Notices a target that now names another server or service, where a document's earlier copy still has its readers. */
export function mindingMoves(target: Target, settings: TargetSettings): Target {
  const { provider } = settings;
  const placeNow = (): Place => ({
    provider,
    // Less any login that the address holds.
    url: 'url' in settings ? settings.url.replace(/\/\/[^/]*@/, '//') : undefined,
    names: target.serverNames?.(),
  });
  return {
    ...target,
    copyOf(edition, stored) {
      // A target whose links do not lead to its `url` keeps each one as `url`.
      const journal = stored as Journal<{ savedAt?: Place; url?: string }>;
      const { savedAt: earlier, url: link } = journal.state ?? {};
      const copy = target.copyOf(edition, {
        get state(): unknown {
          return (journal.state?.savedAt?.provider ?? provider) === provider ? journal.state : undefined;
        },
        save: (state) => journal.save({ ...(state as object), savedAt: placeNow() }),
      });
      const { inspect } = copy;
      copy.inspect = async () => {
        const standing = await inspect();
        // A server that only changed its address still has the page.
        const isLeft = earlier && standing.content === 'missing' && !isSame(earlier, placeNow());
        return isLeft ? { ...standing, leftAt: link ?? earlier.url ?? earlier.provider } : standing;
      };
      return copy;
    },
  };
}

function isSame(earlier: Place, now: Place): boolean {
  if (earlier.provider !== now.provider) return false;
  return earlier.names ? earlier.names.some((name) => now.names?.includes(name)) : earlier.url === now.url;
}
