ALTER TABLE "pawl"."trail" ADD COLUMN "scope" json;--> statement-breakpoint
ALTER TABLE "pawl"."devices" ADD COLUMN "disabled_at" timestamp(3) with time zone;--> statement-breakpoint
ALTER TABLE "pawl"."devices" ADD COLUMN "handed_in_bytes" integer;--> statement-breakpoint
-- The tables of a module that is switched off still have triggers that write departures.
DO $$ DECLARE tracker regprocedure; BEGIN
  FOR tracker IN SELECT oid FROM pg_proc WHERE pronamespace = 'pawl'::regnamespace AND prosrc LIKE '%pawl.departures%'
  LOOP EXECUTE format('drop function %s cascade', tracker); END LOOP;
END $$;--> statement-breakpoint
ALTER TABLE "pawl"."credentials" ADD COLUMN "permissions" jsonb;
