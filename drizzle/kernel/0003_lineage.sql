CREATE TABLE "pawl"."epochs" (
	"id" uuid PRIMARY KEY NOT NULL,
	"end_lsn" "pg_lsn" NOT NULL,
	"ended_at" timestamp(3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "pawl"."credentials" ADD COLUMN "suspended_at" timestamp(3) with time zone;--> statement-breakpoint
ALTER TABLE "pawl"."installation" ADD COLUMN "run" text;--> statement-breakpoint
CREATE FUNCTION pawl.refuse_unchecked() RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  RAISE USING ERRCODE = '57PL0', MESSAGE = 'the database has changed since its lineage was checked';
END $$;
