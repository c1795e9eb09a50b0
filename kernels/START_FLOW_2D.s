# Written by `cargo xtask kernels`.
lw $3, 8($5)
nop
divu $0, $7, $3
lw $13, 8($4)
lw $7, 44($4)
lw $6, 48($4)
lw $2, 52($4)
addu $6, $7, $6
subu $6, $13, $6
subu $6, $6, $2
sra $2, $6, 31
lw $14, 4($5)
mflo $12
and $2, $6, $2
subu $2, $6, $2
divu $0, $2, $3
lw $10, 20($5)
move $2, $0
sltu $9, $10, $12
addiu $6, $14, -1
lw $7, 24($5)
bne $9, $0, 172f
lw $8, 56($4)
182:
sw $7, 40($4)
andi $9, $8, 511
srlv $10, $12, $7
lw $15, 0($5)
mflo $8
addiu $7, $12, 1
addu $11, $10, $9
divu $0, $11, $14
subu $8, $7, $8
sra $7, $8, 31
sw $12, 4($4)
sw $15, 20($4)
mflo $10
move $9, $15
sw $3, 24($4)
mult $14, $10
lw $14, 12($5)
mflo $10
and $7, $8, $7
subu $10, $11, $10
mult $15, $10
mflo $10
sw $10, 12($4)
sw $14, 28($4)
mult $12, $3
lw $5, 16($5)
mflo $11
subu $11, $13, $11
subu $13, $11, $14
mult $15, $12
mflo $12
bltz $13, 452f
subu $7, $8, $7
462:
mult $15, $6
sw $11, 8($4)
subu $5, $5, $12
sltu $3, $5, $9
bne $3, $0, 522f
sw $7, 0($4)
532:
addu $3, $10, $9
sw $3, 16($4)
mflo $3
sw $3, 36($4)
jr $31
addiu $29, $29, 0
172:
b 182b
move $12, $10
452:
mult $15, $11
mflo $8
nop
nop
divu $0, $8, $3
mflo $3
b 462b
addiu $9, $3, 1
522:
b 532b
move $9, $5
