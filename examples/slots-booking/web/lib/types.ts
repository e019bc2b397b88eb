export interface Slot {
  id: string;
  time: string;
  priceCents: number;
}

export interface Booking {
  id: string;
  user: string;
  time: string;
  status: 'confirmed' | 'cancelled';
  totalCents: number;
}
