// `pawl generate` writes the migrations for every table that this file exports.
