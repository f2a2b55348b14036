// The JSON Schema of waybill.yaml, from the same definition that checks the settings.
import { build } from 'rolldown';

export async function settingsSchemaText() {
  const { output } = await build({ input: 'src/core/settings/shape.ts', platform: 'neutral', write: false });
  const { settingsJsonSchema } = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
  return `${JSON.stringify(settingsJsonSchema(), null, 2)}\n`;
}
