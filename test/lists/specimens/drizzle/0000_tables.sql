CREATE TYPE "public"."urgency" AS ENUM('high', 'low', 'medium');--> statement-breakpoint
CREATE TABLE "specimens" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"ordinal" bigint DEFAULT nextval('pawl.ordinal') NOT NULL,
	"stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"first_stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"created_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"owner_id" uuid,
	"shelf_id" uuid,
	"name" text NOT NULL,
	"name_sort_key" "bytea" GENERATED ALWAYS AS (pawl.sort_key("name")) STORED,
	"label" varchar(400),
	"country" char(3),
	"code" text,
	"urgency" "urgency",
	"price" numeric(30, 4),
	"serial" bigint,
	"legs" smallint NOT NULL,
	"weight" real,
	"length" double precision,
	"alive" boolean,
	"found_on" date,
	"fed_at" time,
	"seen_at" timestamp with time zone,
	"boxed_at" timestamp,
	"extra" jsonb,
	"secret" text,
	CONSTRAINT "specimens_id_tenant_id_pk" PRIMARY KEY("id","tenant_id")
);
--> statement-breakpoint
CREATE INDEX "specimens_by_age" ON "specimens" USING btree ("tenant_id","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "specimens_by_stamp" ON "specimens" USING btree ("tenant_id","stamp","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "specimens_by_name_sort_key" ON "specimens" USING btree ("tenant_id","name_sort_key","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "specimens_by_shelf_id" ON "specimens" USING btree ("tenant_id","shelf_id","ordinal") WHERE ordinal > 0 and "shelf_id" is not null;