export { type Finding, type Flagged, flagReason, type Parcel, type Parcels, screen } from './screen.js';
