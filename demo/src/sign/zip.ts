// A module of its own, so that the page fetches this much of the library, and only when it must.
export { zipSync } from 'fflate';
