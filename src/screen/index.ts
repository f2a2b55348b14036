export { clearedFingerprints, isFingerprint } from './cleared.js';
export { allowCommand, type Flagged, flagReason, type Parcel, type Parcels, screen } from './screen.js';
