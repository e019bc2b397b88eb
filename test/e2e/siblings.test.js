// Patches to a check that the incident's release has also turned red, and that nobody has sealed.
import { sealOutage } from '../../scripts/lib/as-sibling.mjs';
import { testSamples } from '../support/samples.js';

await testSamples({ depot: '^(api/fifth-item|account/state-allowed)$', hostel: 'any-state' }, sealOutage);
