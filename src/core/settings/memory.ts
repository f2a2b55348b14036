import * as z from 'zod/mini';
import { optionalText, section, texts } from './fields.js';

export const memory = z.lazy(() =>
  section({
    paths: texts('Folders of notes to recall from.'),
    lessons: optionalText('The folder of lessons. Default: lessons in the home.'),
  }),
);
