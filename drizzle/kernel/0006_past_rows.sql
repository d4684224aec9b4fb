CREATE TABLE "pawl"."past_rows" (
	"id" bigint GENERATED ALWAYS AS IDENTITY (sequence name "pawl"."past_rows_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"source" text NOT NULL,
	"key" text NOT NULL,
	"stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"image" jsonb NOT NULL,
	"added" boolean NOT NULL,
	CONSTRAINT "past_rows_pk" PRIMARY KEY("key","tenant_id","source","stamp","id")
);
--> statement-breakpoint
CREATE INDEX "past_rows_by_stamp" ON "pawl"."past_rows" USING btree ("tenant_id","source","stamp","id") WHERE id > 0;--> statement-breakpoint
-- The tables of a module that is switched off still have triggers that write departures.
DO $$ DECLARE tracker regprocedure; BEGIN
  FOR tracker IN SELECT oid FROM pg_proc WHERE pronamespace = 'pawl'::regnamespace AND prosrc LIKE '%pawl.departures%'
  LOOP EXECUTE format('drop function %s cascade', tracker); END LOOP;
END $$;--> statement-breakpoint
DROP TABLE "pawl"."departures" CASCADE;
