import path from 'node:path';
import { MultiStepCheck } from 'checkly/constructs';

new MultiStepCheck('book-and-cancel', {
  name: 'A booking is made and cancelled',
  locations: ['us-east-1', 'eu-west-1'],
  runParallel: true,
  code: { entrypoint: path.join(__dirname, 'book-and-cancel.spec.ts') },
});
