/** Whether the acting agent is the one that the settings name. A plugin's agent is called `plugin:name`. */
export function isAgent(agent: string | undefined, name: string): boolean {
  const plain = (text: string): string => `:${text.normalize('NFC').toLowerCase()}`;
  return agent !== undefined && plain(agent).endsWith(plain(name));
}
