// A gym. The release `v2` changes how each page or route is used. Every other word of a build is a fault.
import { serveSite } from '../common/site.mjs';
import { ROUTES } from './api.mjs';
import { PAGES } from './pages.mjs';

serveSite(PAGES, ROUTES);
