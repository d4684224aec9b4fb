CREATE INDEX "trail_by_user" ON "pawl"."trail" USING btree ("user_id","id");--> statement-breakpoint
CREATE INDEX "trail_by_time" ON "pawl"."trail" USING btree ("tenant_id","at","id");