import { build } from 'rolldown';

/** Imports one TypeScript module of the source, for a build step that needs its logic. */
export async function importSource(input) {
  const { output } = await build({ input, platform: 'node', write: false });
  return import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
}
