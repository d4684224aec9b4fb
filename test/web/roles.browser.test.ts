import { expect, test } from 'vitest';
import { eventually, newMember, newOwner, signedIn, useStage } from './harness.js';

const stage = useStage();

test('an admin makes a user a child and then a cashier, and their app follows', async () => {
  const owner = await newOwner(stage);
  const [admin, user] = [
    await signedIn(stage, owner),
    await signedIn(stage, await newMember(owner)),
  ];
  const links = user.page.getByRole('navigation', { name: 'Sections' }).getByRole('link');
  const sections = () => eventually(() => links.allTextContents());
  await sections().toEqual(['Roadbook', 'Household', 'Till', 'Sync']);

  await admin.go('Admin', 'Members');
  await admin.use('Edit Colleague', { Role: { option: 'Child' } });
  await sections().toEqual(['Roadbook', 'Household', 'Sync']);
  await user.go('Household', 'Rewards');
  await user.button('Claim Choose the film').waitFor();
  expect(await user.page.getByRole('button', { name: /^(New reward|Edit|Delete)/ }).count()).toBe(
    0,
  );
  await user.go('Lists');
  await user.button('Edit Water the plants').click();
  await user.dialog.getByLabel('Title').waitFor();
  expect(await user.dialog.getByLabel('Points').count()).toBe(0);
  await user.submit({ Title: 'Water the roses' });
  await eventually(async () => (await owner.api.get('/items')).text).toContain('Water the roses');

  await admin.use('Edit Colleague', { Role: { option: 'Cashier' } });
  await sections().toEqual(['Till', 'Sync']);
  await user.go('Till', 'Cards');
  await user.button('Issue a card').click();
  await user.fill({ Code: 'LARGE-1', Value: '501' });
  await user.button('Issue', user.dialog).click();
  await user.sees('needs an admin');
  await user.submit({ Value: '50' });
  await eventually(async () => (await owner.api.get('/cards')).text).toContain('LARGE1');
  await user.connection('Online');
});
