import * as z from 'zod/mini';
import { amount, section, texts } from './fields.js';

export const images = z.lazy(() =>
  section({
    describer: texts(
      "A program and its arguments, which print what an image shows. {file} stands for the image's path.",
    ),
    // The host gives the whole hook 30 seconds.
    timeout_seconds: z._default(amount('After this the describer is ended, and the original is read.', 0.1, 24), 15),
    folders: texts("Folders besides the project whose images are described, without the host's asking first."),
    warn_count: z._default(amount('Tell the person when a conversation holds more images. 0 is never.', 0, 1000), 20),
    warn_megabytes: z._default(amount('Tell the person when its images weigh more. 0 is never.', 0, 1000), 10),
  }),
);
