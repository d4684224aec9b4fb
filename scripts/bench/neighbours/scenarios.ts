import { databaseScenarios } from './database.js';
import { queueScenarios } from './services.js';
import { trafficScenarios } from './traffic.js';

export const scenarios = [...databaseScenarios, ...trafficScenarios, ...queueScenarios];
