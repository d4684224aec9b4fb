ALTER TABLE "pawl"."tenants" ADD COLUMN "trail_retention_days" integer;--> statement-breakpoint
ALTER TABLE "pawl"."users" ADD COLUMN "erased_at" timestamp(3) with time zone;--> statement-breakpoint
CREATE FUNCTION pawl.refuse_missing_reference(reference text) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  RAISE foreign_key_violation USING MESSAGE = 'a reference names no record', CONSTRAINT = 'pawl_reference ' || reference;
END $$;
