CREATE TABLE "pets" (
	"id" uuid NOT NULL,
	"tenant_id" uuid DEFAULT pawl.tenant() NOT NULL,
	"ordinal" bigint DEFAULT nextval('pawl.ordinal') NOT NULL,
	"stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"first_stamp" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"created_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp(3) with time zone DEFAULT now() NOT NULL,
	"name" text NOT NULL,
	"status" text NOT NULL,
	"pin" text,
	"details" jsonb,
	CONSTRAINT "pets_id_tenant_id_pk" PRIMARY KEY("id","tenant_id")
);
--> statement-breakpoint
CREATE INDEX "pets_by_age" ON "pets" USING btree ("tenant_id","ordinal") WHERE ordinal > 0;--> statement-breakpoint
CREATE INDEX "pets_by_stamp" ON "pets" USING btree ("tenant_id","stamp","ordinal") WHERE ordinal > 0;
