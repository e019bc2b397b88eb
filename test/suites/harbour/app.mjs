// A harbour office that speaks many protocols. The release `v2` changes something on each page and route. Every other
// word of a build is a fault.
import { serveSite } from '../common/site.mjs';
import * as forms from './forms.mjs';
import * as gestures from './gestures.mjs';
import * as pages from './pages.mjs';
import * as protocols from './protocols.mjs';

serveSite(
  { ...pages.PAGES, ...forms.PAGES, ...gestures.PAGES },
  { ...protocols.ROUTES, ...pages.ROUTES, ...forms.ROUTES },
);
