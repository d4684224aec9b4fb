import { launchProfile } from '../../../scripts/support/browser.js';

/** Playwright starts a Chromium for each profile. */
export const startChromium = () => ({
  async openProfile(errors) {
    const { context, close } = await launchProfile();
    context.on('weberror', (error) => errors.push(error.error()));
    return { context, close };
  },
});
