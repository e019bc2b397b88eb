import { HttpClient } from '@angular/common/http';
import { inject } from '@angular/core';
import { FormControl } from '@angular/forms';
import { MatSnackBar } from '@angular/material/snack-bar';
import { Router } from '@angular/router';
import { debounceTime, filter, switchMap } from 'rxjs';
import { has, page } from './page.js';

export const Settings = page(
  `<h1>Settings</h1><div *ngIf="settings | async as now"><mat-slide-toggle [(ngModel)]="now.reminders">Send reminders</mat-slide-toggle>
  <mat-radio-group aria-label="Meals" [(ngModel)]="now.meals"><mat-radio-button value="two">Two meals</mat-radio-button>
  <mat-radio-button value="three">Three meals</mat-radio-button></mat-radio-group><button mat-raised-button (click)="save(now)">Save</button></div>`,
  class {
    http = inject(HttpClient);
    snackBar = inject(MatSnackBar);
    settings = this.http.get('/api/settings');
    save(settings) {
      this.http.put('/api/settings', settings).subscribe(() => this.snackBar.open('Settings saved'));
    }
  },
);

const CHIPS = has('new') ? 'mat-chip-set' : 'mat-chip-list';

export const Care = page(
  `<h1>Care plan</h1><mat-tab-group [selectedIndex]="${Number(has('opens-late'))}" *ngIf="care | async as care"><mat-tab label="Walks">Twice a day</mat-tab>
  <mat-tab label="Food"><${CHIPS} aria-label="Diets"><mat-chip *ngFor="let diet of care.diets">{{ diet }}</mat-chip></${CHIPS}></mat-tab>
  <mat-tab label="Health"><mat-expansion-panel [disabled]="${has('panel-stuck')}"><mat-expansion-panel-header>Medicine</mat-expansion-panel-header>
  <p class="dose">{{ care.dose }}</p></mat-expansion-panel></mat-tab></mat-tab-group>`,
  class {
    care = inject(HttpClient).get('/api/care');
  },
);

export const Owners = page(
  `<h1>Owners</h1><mat-form-field><mat-label>Owner</mat-label><input matInput [formControl]="typed" [matAutocomplete]="found"></mat-form-field>
  <mat-autocomplete #found [displayWith]="nameOf" (optionSelected)="owner = $event.option.value">
  <mat-option *ngFor="let each of owners | async" [value]="each">{{ each.name }}</mat-option></mat-autocomplete>
  <mat-card *ngIf="owner"><mat-card-content>Phone {{ owner.phone }}</mat-card-content></mat-card>`,
  class {
    http = inject(HttpClient);
    typed = new FormControl('');
    nameOf = (owner) => (has('field-emptied') ? '' : owner?.name);
    owners = this.typed.valueChanges.pipe(
      filter((value) => typeof value === 'string'),
      debounceTime(300),
      switchMap((q) => this.http.get('/api/owners', { params: { q } })),
    );
  },
);

export const Quote = page(
  `<h1>Quote</h1><mat-stepper><mat-step label="Dates"><mat-form-field><mat-label>Arrival</mat-label>
  <input matInput [matDatepicker]="days" [(ngModel)]="arrival"><mat-datepicker-toggle matSuffix [for]="days"></mat-datepicker-toggle>
  <mat-datepicker #days [startAt]="june"></mat-datepicker></mat-form-field>
  <mat-form-field><mat-label>Nights</mat-label><input matInput [(ngModel)]="nights"></mat-form-field>
  <button mat-button matStepperNext (click)="ask()">Next</button></mat-step>
  <mat-step label="Price"><mat-card><mat-card-subtitle>From {{ arrival | date: 'd MMMM y' : '${has('day-early') ? '-1200' : ''}' }}</mat-card-subtitle>
  <mat-card-title>{{ total | currency: 'EUR' }}</mat-card-title></mat-card></mat-step></mat-stepper>`,
  class {
    http = inject(HttpClient);
    june = new Date(2031, 5, 1);
    ask() {
      this.http.get('/api/quote', { params: { nights: this.nights } }).subscribe((quote) => Object.assign(this, quote));
    }
  },
);

export const SignIn = page(
  `<h1>Sign in</h1><form (ngSubmit)="signIn()"><mat-form-field><mat-label>Password</mat-label>
  <input matInput type="password" name="password" [(ngModel)]="password"></mat-form-field><button mat-raised-button>Sign in</button></form>`,
  class {
    http = inject(HttpClient);
    router = inject(Router);
    snackBar = inject(MatSnackBar);
    signIn() {
      this.http.post('/api/sessions', { password: this.password }).subscribe({
        next: ({ token }) => {
          localStorage.setItem('token', token);
          this.router.navigate(['/takings']);
        },
        error: ({ status }) => this.snackBar.open(status === 401 ? 'Wrong password' : 'Something went wrong'),
      });
    }
  },
);

export const Takings = page(
  `<h1>Takings</h1><mat-card *ngIf="takings | async as takings"><mat-card-title>{{ takings.week | currency: 'EUR' }}</mat-card-title></mat-card>`,
  class {
    takings = inject(HttpClient).get('/api/takings', { headers: { authorization: `Bearer ${localStorage.token}` } });
    constructor() {
      if (!localStorage.token && !has('unguarded')) inject(Router).navigate(['/sign-in']);
    }
  },
);
