ALTER TABLE "pawl"."trail" ADD COLUMN "scope" json;--> statement-breakpoint
ALTER TABLE "pawl"."devices" ADD COLUMN "disabled_at" timestamp(3) with time zone;--> statement-breakpoint
ALTER TABLE "pawl"."devices" ADD COLUMN "handed_in_bytes" integer;--> statement-breakpoint
ALTER TABLE "pawl"."credentials" ADD COLUMN "permissions" jsonb;
