import { HttpClient } from '@angular/common/http';
import { inject, ViewChild } from '@angular/core';
import { FormBuilder, Validators } from '@angular/forms';
import { MAT_DIALOG_DATA, MatDialog } from '@angular/material/dialog';
import { MatPaginator } from '@angular/material/paginator';
import { MatSnackBar } from '@angular/material/snack-bar';
import { MatSort } from '@angular/material/sort';
import { MatTableDataSource } from '@angular/material/table';
import { ActivatedRoute, Router } from '@angular/router';
import { has, page } from './page.js';

export const Question = page(
  `<h2 mat-dialog-title>End the stay of {{ name }}?</h2>
  <mat-dialog-actions><button mat-button [mat-dialog-close]="${has('keep-ends')}">Keep</button>
  <button mat-raised-button color="warn" [mat-dialog-close]="true">End stay</button></mat-dialog-actions>`,
  class {
    name = has('wrong-guest') ? 'Rex' : inject(MAT_DIALOG_DATA);
  },
);

const column = (key, title) => `<ng-container matColumnDef="${key}">
  <th mat-header-cell *matHeaderCellDef mat-sort-header>${title}</th><td mat-cell *matCellDef="let guest">{{ guest.${key} }}</td></ng-container>`;

export const Guests = page(
  `<h1>Guests</h1><mat-progress-bar *ngIf="isLoading" mode="indeterminate"></mat-progress-bar>
  <mat-card *ngIf="hasFailed" role="alert">The guests could not be loaded. <button mat-button (click)="load()">Try again</button></mat-card>
  <mat-form-field><mat-label>Filter</mat-label><input matInput #filter (input)="${has('filter-dead') ? '0' : 'rows.filter = filter.value.toLowerCase()'}"></mat-form-field>
  <table mat-table matSort [dataSource]="rows">${column('name', 'Name')}${column('size', 'Size')}${column('nights', 'Nights')}
  <ng-container matColumnDef="menu"><th mat-header-cell *matHeaderCellDef></th><td mat-cell *matCellDef="let guest">
  <button mat-icon-button [matMenuTriggerFor]="menu" [attr.aria-label]="'Actions for ' + guest.name">⋮</button>
  <mat-menu #menu><button mat-menu-item (click)="end(guest)">End stay</button></mat-menu></td></ng-container>
  <tr mat-header-row *matHeaderRowDef="columns"></tr><tr mat-row *matRowDef="let row; columns: columns"></tr></table>
  <mat-paginator [pageSize]="5" [hidePageSize]="true"></mat-paginator>`,
  class {
    http = inject(HttpClient);
    dialog = inject(MatDialog);
    snackBar = inject(MatSnackBar);
    columns = ['name', 'size', 'nights', 'menu'];
    rows = new MatTableDataSource([]);
    ngOnInit() {
      Object.assign(this.rows, { paginator: this.paginator }, !has('sort-dead') && { sort: this.sort });
      if (has('total-wrong')) this.paginator._intl.getRangeLabel = () => '1 – 5 of 5';
      this.load();
    }
    load() {
      this.isLoading = true;
      this.http.get('/api/guests').subscribe({
        next: (guests) => {
          this.rows.data = guests;
          this.hasFailed &&= has('error-stays');
          this.isLoading = false;
        },
        error: () => Object.assign(this, { hasFailed: true, isLoading: has('spins-on') }),
      });
    }
    end({ id, name }) {
      const ended = () => {
        this.snackBar.open(`${name} has gone home`, 'OK', { duration: 5000 });
        this.rows.data = this.rows.data.filter((guest) => guest.id !== id);
      };
      const answer = this.dialog.open(Question, { data: name }).afterClosed();
      answer.subscribe((isSure) => isSure && this.http.delete(`/api/guests/${id}`).subscribe(ended));
    }
  },
);
ViewChild(MatSort, { static: true })(Guests.prototype, 'sort');
ViewChild(MatPaginator, { static: true })(Guests.prototype, 'paginator');

export const Booking = page(
  `<h1>Book a stay</h1><form [formGroup]="form" (ngSubmit)="book()">
  <mat-form-field><mat-label>Name</mat-label><input matInput formControlName="name"><mat-error>Give a name</mat-error></mat-form-field>
  <mat-form-field><mat-label>Size</mat-label><mat-select formControlName="size">
  <mat-option *ngFor="let size of ['Small', 'Medium', 'Large']" [value]="size">{{ size }}</mat-option></mat-select><mat-error>Pick a size</mat-error></mat-form-field>
  <mat-form-field><mat-label>Nights</mat-label><input matInput type="number" formControlName="nights"></mat-form-field>
  <mat-checkbox formControlName="walks">Daily walks</mat-checkbox><button mat-raised-button color="primary">Book</button></form>`,
  class {
    http = inject(HttpClient);
    router = inject(Router);
    snackBar = inject(MatSnackBar);
    form = inject(FormBuilder).group({
      name: ['', Validators.required],
      size: ['', has('size-optional') ? [] : Validators.required],
      nights: 1,
      walks: false,
    });
    book() {
      if (this.form.invalid) return;
      this.http.post('/api/guests', this.form.value).subscribe(({ id, name }) => {
        this.snackBar.open(`Booked ${has('nameless') ? 'undefined' : name}`, 'OK', { duration: 5000 });
        this.router.navigate(['/guests', id]);
      });
    }
  },
);

export const Guest = page(
  `<mat-card *ngIf="guest | async as guest"><mat-card-title>{{ guest.name }}</mat-card-title><mat-list>
  <mat-list-item>Size: {{ guest.size }}</mat-list-item><mat-list-item>Nights: {{ guest.nights }}</mat-list-item>
  <mat-list-item>Walks: {{ guest.walks ? 'yes' : 'no' }}</mat-list-item></mat-list></mat-card>`,
  class {
    guest = inject(HttpClient).get(`/api/guests/${inject(ActivatedRoute).snapshot.params.id}`);
  },
);
