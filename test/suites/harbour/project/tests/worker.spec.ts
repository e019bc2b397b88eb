import { expect, test } from '../lib/crane';

const softly = expect.configure({ soft: true });

test('the crane is ready', ({ crane }) => {
  softly(crane.load).toBe(40);
  softly(crane.reach).toBe(32);
  softly(crane.state).toBe('ready');
});
