import { Component } from '@angular/core';

export const has = (word) => WORDS.includes(word);

/** Components are compiled in the browser, so they need no decorators. */
export const page = (template, type, more) => Component({ template, standalone: false, ...more })(type);
